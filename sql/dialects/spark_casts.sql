{# Conversions that no session setting changes. #}
