{{ hpcpack_staged('node') }}
