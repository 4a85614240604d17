{{ utilization(per_queue=false) }}
