; It is not known what reads such a string, so `rename` asks before it changes one.
((string . (string_start) . (string_content) @name @reference.read . (string_end))
  (#match? @name "^\\w+((\\.\\w+){2,}|\\.[A-Z]\\w*|(\\.\\w+)*:[\\w.]+)$")
  (#set! path "module") (#set! only "class function method variable constant"))
