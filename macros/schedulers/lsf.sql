{% macro lsf_gpu_request() -%}
    lower(if(
        contains(lower(effective_res_req), 'gpu') or contains(effective_res_req, {{ cluster_setting('gpu_resource') }}),
        effective_res_req,
        res_req
    ))
{%- endmacro %}
