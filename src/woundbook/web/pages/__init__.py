"""The pages' routes. All but `login` are under `/at/HANDLE`, where HANDLE names a seat."""
