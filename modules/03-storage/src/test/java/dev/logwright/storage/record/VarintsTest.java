package dev.logwright.storage.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VarintsTest {
    @ParameterizedTest
    @CsvSource({"0,00", "-1,01", "1,02", "63,7e", "-64,7f", "64,8001", "2147483647,feffffff0f", "-2147483648,ffffffff0f"
    })
    void signedNumbersAreZigzagged(int value, String bytes) {
        ByteBuffer out = ByteBuffer.allocate(Varints.sizeOfInt(value));
        Varints.writeInt(out, value);
        assertThat(HexFormat.of().formatHex(out.array())).isEqualTo(bytes);
    }

    @Test
    void unsignedNumbersAreNot() {
        assertThat(Varints.readUnsignedInt(hex("ac02"))).isEqualTo(300);
    }

    @Test
    void aNumberTooBigForItsTypeIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Varints.readInt(hex("ffffffff1f")));
        assertThatIllegalArgumentException().isThrownBy(() -> Varints.readUnsignedInt(hex("808080808000")));
        assertThatIllegalArgumentException().isThrownBy(() -> Varints.readLong(hex("ffffffffffffffffff03")));
    }

    @Test
    void aNumberCutShortIsRefused() {
        assertThatThrownBy(() -> Varints.readLong(hex("8080"))).isInstanceOf(BufferUnderflowException.class);
    }

    @Property
    void everyNumberComesBackFromItsStatedSize(@ForAll int signed, @ForAll long wide, @ForAll int unsigned) {
        ByteBuffer buffer = ByteBuffer.allocate(
                Varints.sizeOfInt(signed) + Varints.sizeOfLong(wide) + Varints.sizeOfUnsignedInt(unsigned));
        Varints.writeInt(buffer, signed);
        Varints.writeLong(buffer, wide);
        Varints.writeUnsignedInt(buffer, unsigned);
        assertThat(buffer.remaining()).isZero();
        assertThat(Varints.readInt(buffer.flip())).isEqualTo(signed);
        assertThat(Varints.readLong(buffer)).isEqualTo(wide);
        assertThat(Varints.readUnsignedInt(buffer)).isEqualTo(unsigned);
    }

    private static ByteBuffer hex(String digits) {
        return ByteBuffer.wrap(HexFormat.of().parseHex(digits));
    }
}
