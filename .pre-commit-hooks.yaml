# Each is serial because every process would load a model of its own.
- id: copygec
  name: copygec
  description: Check the Chinese prose of Markdown, text and subtitle files.
  entry: copygec correct --check --format lint
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|txt|srt|vtt)$
  exclude: (^|/)(CMakeLists|meson_options)\.txt$
  require_serial: true
- id: copygec-system
  name: copygec
  description: The same check, by the copygec that is already on the PATH.
  entry: copygec correct --check --format lint
  language: system
  files: (?i)\.(md|markdown|mdx|qmd|rmd|txt|srt|vtt)$
  exclude: (^|/)(CMakeLists|meson_options)\.txt$
  require_serial: true
