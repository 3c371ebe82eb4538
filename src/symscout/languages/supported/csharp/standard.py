"""The signatures of LINQ, of lists, and of the standard delegates."""

from symscout.languages.standard_calls import FunctionType, Role, calls, function_types

STANDARD_CALLS = {
    **calls(
        "All Any AnyAsync Average Count CountAsync Exists FindIndex ForEach GroupBy Max Min "
        "RemoveAll Sum ToDictionary ToLookup TrueForAll",
        Role.ENTRY,
    ),
    **calls(
        "DistinctBy FindAll Include OrderBy OrderByDescending SkipWhile TakeWhile ThenBy "
        "ThenByDescending Where",
        Role.ENTRY,
        gives=Role.RECEIVER,
    ),
    **calls(
        "Find First FirstAsync FirstOrDefault FirstOrDefaultAsync Last LastOrDefault MaxBy MinBy "
        "Single SingleAsync SingleOrDefault SingleOrDefaultAsync",
        Role.ENTRY,
        gives=Role.ELEMENT,
    ),
    **calls("ConvertAll Select", Role.ENTRY, gives=Role.RESULTS),
    **calls("SelectMany", Role.ENTRY, gives=Role.RESULT),
    **calls("Sort", Role.ELEMENT, Role.ELEMENT),
    **calls("AsEnumerable AsNoTracking AsQueryable Distinct ToListAsync", gives=Role.RECEIVER),
    **calls("Cast OfType", gives=Role.ARGUMENTS),
    **calls("Invoke", gives=Role.RETURNED),
}
FUNCTION_TYPES = {
    **function_types("Action Predicate", FunctionType.PARAMETERS),
    **function_types("Converter Func", FunctionType.PARAMETERS_AND_RESULT),
    **function_types("Comparison", FunctionType.BOTH_PARAMETERS),
}
