"""The signatures of arrays, maps, sets and promises."""

from symscout.languages.standard_calls import Role, calls

STANDARD_CALLS = {
    **calls("every findIndex findLastIndex flatMap forEach some", Role.ELEMENT),
    **calls("filter", Role.ELEMENT, gives=Role.RECEIVER),
    **calls("find findLast", Role.ELEMENT, gives=Role.ELEMENT),
    **calls("map", Role.ELEMENT, gives=Role.RESULTS),
    **calls("reduce reduceRight", Role.NONE, Role.ELEMENT),
    **calls("sort toSorted", Role.ELEMENT, Role.ELEMENT, gives=Role.RECEIVER),
    # A promise stands for its value.
    **calls("then", Role.RECEIVER, gives=Role.RESULT),
    **calls("finally", gives=Role.RECEIVER),
    **calls("Object.freeze structuredClone", gives=Role.FIRST_ARGUMENT),
}
