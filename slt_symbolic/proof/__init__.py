"""The authoring API, and the search that turns its steps into kernel rules.

Nothing here is trusted. It is private to slt-symbolic, except what the top package exports.
"""
