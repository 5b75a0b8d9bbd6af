"""The pages' routes. All but `door` are under `/at/HANDLE`, where HANDLE names a seat."""
