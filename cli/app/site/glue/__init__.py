"""Modules that run only in Pyodide."""
