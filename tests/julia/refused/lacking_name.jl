# pjuliac does not support `Channel`
Channel(1)
