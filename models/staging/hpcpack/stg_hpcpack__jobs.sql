{{ hpcpack_staged('job') }}
