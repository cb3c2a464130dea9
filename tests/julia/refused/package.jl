# pjuliac does not support the package `Plots`
using Plots
