; Servers and sockets are known by their customary names, since any emitter has `on`.
(call_expression
  function: (member_expression object: (_) @_emitter property: (_) @_name)
  arguments: (arguments . (string) @path . (_) @handler .)
  (#eq? @_name "on")
  (#match? @_emitter "(^|\\.)(io|nsp|socket|wss?)$|^io\\.of\\([^()]*\\)$")
  (#set! method "EVENT") (#set! assumed)) @route.socket
