package dev.logwright.runtime.simulated;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.FileRegion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The bytes of one stream that have been sent and not yet read. */
final class Window {
    private static final int CAPACITY_BYTES = 64 * 1024;

    /** A packet on its way: whether its delay is over, and how much of it the reader has yet to get. */
    private static final class Flight {
        final Packet packet;
        final ByteBuffer unread;
        boolean arrived;

        Flight(Packet packet, ByteBuffer bytes) {
            this.packet = packet;
            unread = bytes.duplicate();
        }
    }

    private final Wire wire;
    private final SimulatedStream stream;
    private final Deque<Flight> flights = new ArrayDeque<>();
    private long size;

    Window(Wire wire, SimulatedStream stream) {
        this.wire = wire;
        this.stream = stream;
    }

    /** Copies the bytes, because two nodes must never share a buffer. */
    void add(List<Chunk> chunks) throws IOException {
        var copy = ByteBuffer.allocate(chunks.stream().mapToInt(Chunk::size).sum());
        for (Chunk chunk : chunks) {
            copy.put(chunk instanceof Chunk.Bytes bytes ? bytes.buffer() : ((FileRegion) chunk).read());
        }
        if (copy.flip().hasRemaining()) {
            var flight = new Flight(wire.pack(stream, copy), copy);
            flights.add(flight);
            size += copy.remaining();
            wire.send(flight.packet, () -> {
                flight.arrived = true;
                stream.deliverSoon();
            });
        }
    }

    /** Whether the first packet is there to be read. One that has begun to arrive can be held no more. */
    boolean canBeRead() {
        Flight first = flights.peek();
        if (first == null || !first.arrived) {
            return false;
        }
        return first.unread.position() > 0 || !wire.faults().isHeld(first.packet, stream);
    }

    ByteBuffer nextPiece() {
        ByteBuffer unread = flights.element().unread;
        ByteBuffer piece = unread.slice(unread.position(), wire.nextPieceOf(unread.remaining()));
        unread.position(unread.position() + piece.remaining());
        size -= piece.remaining();
        if (!unread.hasRemaining()) {
            flights.remove();
        }
        return piece;
    }

    boolean isEmpty() {
        return flights.isEmpty();
    }

    boolean isOverfull() {
        return size > CAPACITY_BYTES;
    }

    void clear() {
        flights.clear();
        size = 0;
    }
}
