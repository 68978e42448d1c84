"""The guest's end: reaching a table, staying there, and finding it again."""
