module example.com/amplify

go 1.26.0
