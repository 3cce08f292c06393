module example.com/distance

go 1.26.0
