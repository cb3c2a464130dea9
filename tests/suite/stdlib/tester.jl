#> Success
