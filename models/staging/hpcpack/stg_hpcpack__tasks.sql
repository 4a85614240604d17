{{ hpcpack_staged('task') }}
