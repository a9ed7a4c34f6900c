package dev.logwright.storage.record;

import java.nio.ByteBuffer;

/**
 * Integers that take fewer bytes the smaller they are.
 *
 * <p>Each byte carries seven bits, lowest first, and its top bit says that another byte follows: 300 is {@code ac 02}.
 * Signed numbers are first "zigzagged" (0, -1, 1, -2 become 0, 1, 2, 3), or else -1 would be the longest of all.
 *
 * <p>Reading and writing move the buffer's position. Reading throws {@link java.nio.BufferUnderflowException} if the
 * buffer ends inside the number, and {@link IllegalArgumentException} if the number is too big for its type.
 */
public final class Varints {
    private static final int BITS_PER_BYTE = 7;
    private static final int PAYLOAD = 0x7f;
    private static final int MORE = 0x80;

    private Varints() {}

    public static int readInt(ByteBuffer in) {
        int zigzag = readUnsignedInt(in);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public static long readLong(ByteBuffer in) {
        long zigzag = readBits(in, Long.SIZE);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** Reads 32 bits with no zigzag. A number of 2<sup>31</sup> or more comes back negative. */
    public static int readUnsignedInt(ByteBuffer in) {
        return (int) readBits(in, Integer.SIZE);
    }

    public static void writeInt(ByteBuffer out, int value) {
        writeLong(out, value);
    }

    public static void writeLong(ByteBuffer out, long value) {
        writeBits(out, zigzag(value));
    }

    public static void writeUnsignedInt(ByteBuffer out, int value) {
        writeBits(out, Integer.toUnsignedLong(value));
    }

    public static int sizeOfInt(int value) {
        return sizeOfLong(value);
    }

    public static int sizeOfLong(long value) {
        return sizeOfBits(zigzag(value));
    }

    public static int sizeOfUnsignedInt(int value) {
        return sizeOfBits(Integer.toUnsignedLong(value));
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> (Long.SIZE - 1));
    }

    private static long readBits(ByteBuffer in, int width) {
        long bits = 0;
        for (int shift = 0; shift < width; shift += BITS_PER_BYTE) {
            byte next = in.get();
            long payload = next & PAYLOAD;
            int room = width - shift;
            if (room < BITS_PER_BYTE && payload >>> room != 0) {
                break;
            }
            bits |= payload << shift;
            if ((next & MORE) == 0) {
                return bits;
            }
        }
        throw new IllegalArgumentException("a varint does not fit in " + width + " bits");
    }

    private static void writeBits(ByteBuffer out, long bits) {
        long rest = bits;
        while (rest >>> BITS_PER_BYTE != 0) {
            out.put((byte) (rest | MORE));
            rest >>>= BITS_PER_BYTE;
        }
        out.put((byte) rest);
    }

    private static int sizeOfBits(long bits) {
        int highestBit = Long.SIZE - 1 - Long.numberOfLeadingZeros(bits | 1);
        return highestBit / BITS_PER_BYTE + 1;
    }
}
