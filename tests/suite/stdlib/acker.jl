assert acker::ack(0, 0) == 1 && acker::ack(2, 3) == 9 && acker::ack(3, 5) == 253
#! acker::ack(-1, 2) => not negative
