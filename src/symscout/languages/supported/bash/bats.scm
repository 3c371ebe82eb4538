; The grammar reads `@test "name" {` as one command and its closing brace as another.
; Every later brace matches too, but the first to do so claims the name.
(program
  (command
    name: (command_name) @_keyword
    . argument: [(string) (raw_string)] @name
    . argument: (word) @body .) @definition.test
  (command . name: (command_name) @_close .) @definition.test
  (#eq? @_keyword "@test")
  (#eq? @_close "}"))

(command name: (command_name) @_keyword . argument: (_) @module (#eq? @_keyword "load")) @import.all
(command name: (command_name) @_keyword . argument: (word) @name (#eq? @_keyword "run")) @reference.call
