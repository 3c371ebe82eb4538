((SwitchExpr . (_) @value) @switch (#set! bare))
(SwitchItem) @case
(SwitchCase "else" @default)
