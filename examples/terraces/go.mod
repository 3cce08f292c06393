module example.com/terraces

go 1.26.0
