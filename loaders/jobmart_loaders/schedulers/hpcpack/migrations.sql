{% macro hpcpack_migrations() %}
-- FORMAT 2
-- The models put owners in lower case, so a closed month needs small letters where a record gets capitals.
update raw.statement_line
set user_name = translate(user_name, chr(138) || chr(140) || chr(142) || chr(159), 'šœžÿ')
where user_name = lower(user_name) and cluster in (select cluster from raw.cluster where scheduler = 'hpcpack');
{% endmacro %}
