"""The signatures that collections and optionals share."""

from symscout.languages.standard_calls import Role, calls

STANDARD_CALLS = {
    **calls("allSatisfy contains firstIndex forEach lastIndex removeAll", Role.ENTRY),
    **calls("drop filter prefix", Role.ENTRY, gives=Role.RECEIVER),
    **calls("first last", Role.ENTRY, gives=Role.ELEMENT),
    **calls("compactMap map", Role.CONTENT, gives=Role.RESULTS),
    **calls("flatMap", Role.CONTENT, gives=Role.RESULT),
    **calls("compactMapValues mapValues", Role.ELEMENT),
    **calls("sort sorted", Role.ELEMENT, Role.ELEMENT, gives=Role.RECEIVER),
    **calls("max min", Role.ELEMENT, Role.ELEMENT, gives=Role.ELEMENT),
    **calls("reduce", Role.FIRST_ARGUMENT, Role.ENTRY, gives=Role.FIRST_ARGUMENT),
    **calls("dropFirst dropLast reversed shuffled suffix", gives=Role.RECEIVER),
    **calls("popLast randomElement removeFirst removeLast removeValue", gives=Role.ELEMENT),
}
