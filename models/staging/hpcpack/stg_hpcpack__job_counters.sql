{{ hpcpack_staged('counters') }}
