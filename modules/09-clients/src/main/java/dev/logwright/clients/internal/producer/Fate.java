package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.ClientFailure;

/** Is told once, on the loop, what became of a record. Its memory is free by then. */
public interface Fate {
    void delivered(Receipt receipt);

    void failed(ClientFailure failure);
}
