{{ utilization(per_queue=true) }}
