"""Prompt sets: one request in variants that differ only in who the person is."""
