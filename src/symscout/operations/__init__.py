"""Operations: a request, a result with its text form, and a handler, declared once by topic."""
