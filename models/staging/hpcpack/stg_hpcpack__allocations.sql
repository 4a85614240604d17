{{ hpcpack_staged('allocation') }}
