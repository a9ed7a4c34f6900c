package dev.logwright.pubsub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Every expected value here was computed by kafka-clients 4.4.0. The examples bring in one step of the hash at a time. */
class KeyPartitionerTest {
    @Test
    void theEmptyKeyNeedsOnlyTheStartAndTheFinish() {
        assertHash("", "106e08d9", "steps 1 and 4 alone; check that every right shift is >>>");
    }

    @Test
    void aKeyOfFourBytesIsOneWord() {
        assertHash("abcd", "b11ab5f4", "one word, 0x64636261, whose first byte is its lowest; no tail");
    }

    @Test
    void eachWordIsMixedInTurn() {
        assertHash("logwrite", "6681e1f1", "two words and no tail");
        assertHash("account-0001", "8ace4fad", "three words and no tail");
    }

    @Test
    void theBytesLeftOverAreTheTail() {
        assertHash("a", "a2d0b27c", "no words and a tail of 0x61");
        assertHash("ab", "12d8262a", "no words and a tail of 0x6261");
        assertHash("abc", "1c94221b", "no words and a tail of 0x636261");
        assertHash("alice", "74504595", "one word and a tail of 0x65; the task follows this key step by step");
        assertHash("order-1042", "094ae2ae", "two words and a tail of 0x3234");
    }

    @Test
    void bytesAreUnsigned() {
        assertHash("é", "0b24f487", "the bytes c3 a9 are negative in Java, but the tail is 0xa9c3");
        assertHash("日本語", "555873ca", "the bytes e6 97 a5 e6 are negative in Java, but the first word is 0xe6a597e6");
    }

    @Test
    void thePartitionIsTheHashModuloTheCount() {
        assertPartition("alice", 12, 9, "its hash is 1951417749");
        assertPartition("alice", 1, 0, "there is only one");
    }

    @Test
    void aNegativeHashLosesItsSignBit() {
        assertPartition("bob", 7, 5, "its hash 0x85ebcace becomes 0x05ebcace, which neither abs nor floorMod gives");
        assertPartition("frank", 12, 7, "its hash 0x8fbfd607 becomes 0x0fbfd607");
    }

    @Test
    void aThousandArbitraryKeysHashAsInKafka() {
        var random = new Random(1);
        long checksum = 0;
        for (int length = 0; length < 1_000; length++) {
            byte[] key = new byte[length];
            random.nextBytes(key);
            checksum = 31 * checksum + KeyPartitioner.murmur2(key);
        }

        assertThat(checksum)
                .as("a checksum of the hashes of random keys, 0 to 999 bytes long")
                .isEqualTo(5013603364806125462L);
    }

    @Property
    void aKeyAlwaysGetsTheSamePartition(
            @ForAll byte[] key, @ForAll @IntRange(min = 1, max = 1_000) int partitionCount) {
        byte[] original = key.clone();
        int partition = KeyPartitioner.partition(key, partitionCount);

        assertThat(key).as("the key is not changed").isEqualTo(original);
        assertThat(partition).as("the partition exists").isBetween(0, partitionCount - 1);
        assertThat((long) partition)
                .as("the partition is the low 31 bits of the hash, modulo the count, every time")
                .isEqualTo(Integer.toUnsignedLong(KeyPartitioner.murmur2(original)) % (1L << 31) % partitionCount);
    }

    private static void assertHash(String key, String expected, String clue) {
        assertThat(HexFormat.of().toHexDigits(KeyPartitioner.murmur2(key.getBytes(UTF_8))))
                .as("the hash of \"%s\", in hex: %s", key, clue)
                .isEqualTo(expected);
    }

    private static void assertPartition(String key, int partitionCount, int expected, String clue) {
        assertThat(KeyPartitioner.partition(key.getBytes(UTF_8), partitionCount))
                .as("the partition of \"%s\" among %d: %s", key, partitionCount, clue)
                .isEqualTo(expected);
    }
}
