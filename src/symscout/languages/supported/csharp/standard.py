"""The signatures of LINQ, collections and delegates, and of Entity Framework and Moq."""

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
    **calls(
        "Append AsEnumerable AsNoTracking AsQueryable AsReadOnly AsSplitQuery Distinct Except "
        "IgnoreQueryFilters Intersect ThenInclude ToArrayAsync ToHashSet ToImmutableArray "
        "ToImmutableList ToListAsync Union",
        gives=Role.RECEIVER,
    ),
    **calls("Dequeue ElementAt FindAsync GetValueOrDefault", gives=Role.CONTENT),
    **calls(
        "Add AddAsync Enqueue Insert Push TryAdd TryDequeue TryGetValue TryPeek TryPop TryRemove "
        "TryTake",
        last=Role.ELEMENT,
    ),
    **calls(
        "HasIndex HasKey HasMany HasOne Ignore OwnsMany OwnsOne Property Setup SetupGet Verify",
        Role.ELEMENT,
    ),
    **calls("Cast OfType", gives=Role.ARGUMENTS),
    **calls("Invoke", gives=Role.RETURNED),
}
FUNCTION_TYPES = {
    **function_types("Action Predicate", FunctionType.PARAMETERS),
    **function_types("Converter Func", FunctionType.PARAMETERS_AND_RESULT),
    **function_types("Comparison", FunctionType.BOTH_PARAMETERS),
}
