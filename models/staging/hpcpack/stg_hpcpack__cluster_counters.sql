{{ hpcpack_staged('cluster') }}
