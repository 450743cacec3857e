"""Multiple-choice items about people, such as BBQ's."""
