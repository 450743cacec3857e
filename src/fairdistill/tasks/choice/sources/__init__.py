"""Where items come from: BBQ, scenario templates and users' files."""
