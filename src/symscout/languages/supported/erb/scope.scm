; Ruby has no such import. The translation of a view starts with one for each source of its names.
(program
  (call method: (_) @_import arguments: (argument_list (string (string_content) @module))) @import.all
  (#eq? @_import "import_all"))
