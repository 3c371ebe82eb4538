(call function: (_) @_name (#match? @_name "^(flask\\.)?Flask$")) @route.router
(call function: (_) @_name (#match? @_name "^(flask\\.)?Blueprint$") (#set! role "part")) @route.router

; Flask-SocketIO
((decorator (call
  function: (attribute object: (_) @_server attribute: (_) @_name)
  arguments: (argument_list . (string) @path)) @route.socket)
  (#any-of? @_server "socketio" "sio")
  (#eq? @_name "on")
  (#set! method "EVENT") (#set! assumed) (#set! decorates))
