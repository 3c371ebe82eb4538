; Queueing a task, or making its signature, is how a task is called.
(call
  function: (attribute
    object: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)]
    attribute: (_) @_queue)
  (#any-of? @_queue "delay" "delay_on_commit" "apply_async" "apply_async_on_commit" "s" "si")) @reference.call
