"""A file of rows in, a checkpoint out, and launching. It knows neither tasks nor the teacher."""
