from sqlmine.redaction import redact as concealed

__all__ = ["concealed"]
