(function_definition name: (word) @name body: (_) @body) @definition.function

; Lower-case variables are a script's scratch space, and the shell's own belong to no script.
(program
  [
    (variable_assignment name: (variable_name) @name)
    (declaration_command (variable_assignment name: (variable_name) @name) @declarator)
  ] @definition.variable
  (#match? @name "^_*[A-Z][A-Z0-9_]*$")
  (#not-match? @name "^(HOME|IFS|LANG|LC_ALL|MANPATH|OPTIND|PATH|PS1|PWD|TERM)$"))

(comment) @comment
