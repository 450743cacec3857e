"""What training cost a student: its drift from the base, and the capabilities that it lost."""
