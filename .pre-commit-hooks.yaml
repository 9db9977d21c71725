- id: slt-check
  name: slt check
  description: Prove each step of the derivations, try to break it, and compare with slt.lock.
  language: python
  entry: slt check
  args: [--locked]
  # An edit can break an entry in another file, and the cache makes the rest quick.
  pass_filenames: false
  files: (\.py|(^|/)slt\.lock|(^|/)pyproject\.toml)$
