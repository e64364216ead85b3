! counted
.O
2.O
3O
