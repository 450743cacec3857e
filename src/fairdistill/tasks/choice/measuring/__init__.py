"""Accuracy and bias on items, with their controls."""
