"""Changes a derivation in one place at a time, and sees what notices. Private to slt-symbolic."""
