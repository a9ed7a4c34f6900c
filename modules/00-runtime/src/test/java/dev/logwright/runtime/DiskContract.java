package dev.logwright.runtime;

import static dev.logwright.runtime.DiskText.bytes;
import static dev.logwright.runtime.DiskText.read;
import static dev.logwright.runtime.DiskText.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link Disk} does while nothing goes wrong. Code tested on one can be trusted on the other. */
public abstract class DiskContract {
    private Disk disk;
    private Path home;
    private Path a;
    private Path b;

    protected abstract Disk newDisk();

    @BeforeEach
    void makeHome(@TempDir Path temporary) throws IOException {
        disk = newDisk();
        home = temporary.resolve("with space");
        a = home.resolve("a");
        b = home.resolve("b");
        disk.createDirectories(home);
    }

    @Test
    void openingMakesAMissingFileAndKeepsAnExistingOne() throws IOException {
        disk.open(a).close();
        assertThat(read(disk, a)).isEmpty();
        write(disk, a, "kept");
        disk.open(a).close();
        assertThat(read(disk, a)).isEqualTo("kept");
    }

    @Test
    void whatIsMissingOrOfTheWrongKindIsRefused() throws IOException {
        assertThatThrownBy(() -> disk.openReadOnly(a)).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> disk.open(a.resolve("child"))).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> disk.list(a)).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> disk.rename(a, b)).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> disk.open(home)).isInstanceOf(IOException.class);
        write(disk, a, "file");
        assertThatThrownBy(() -> disk.list(a)).isInstanceOf(NotDirectoryException.class);
        assertThatThrownBy(() -> disk.createDirectories(a)).isInstanceOf(FileAlreadyExistsException.class);
    }

    @Test
    void writesOverwriteExtendAndLeaveHolesOfZeros() throws IOException {
        try (DiskFile file = disk.open(a)) {
            file.write(bytes("abcd"), 0);
            file.write(bytes("XYZ"), 2);
            file.write(bytes("!"), 7);
            file.write(bytes(""), 100);
            file.sync();
        }
        assertThat(read(disk, a)).isEqualTo("abXYZ\0\0!");
    }

    @Test
    void readsAndWritesUseUpWhatRemainsOfTheirBuffers() throws IOException {
        ByteBuffer source = bytes("..abc..").position(2).limit(5);
        ByteBuffer target = bytes("----").position(1).limit(3);
        try (DiskFile file = disk.open(a)) {
            file.write(source, 0);
            source.put(3, (byte) '?');
            file.read(target, 1);
        }
        assertThat(source.remaining() + target.remaining()).isZero();
        assertThat(target.clear()).isEqualTo(bytes("-bc-"));
    }

    @Test
    void readingPastTheEndFails() throws IOException {
        write(disk, a, "abc");
        try (DiskFile file = disk.openReadOnly(a)) {
            file.read(ByteBuffer.allocate(0), 3);
            assertThatThrownBy(() -> file.read(ByteBuffer.allocate(3), 1))
                    .isInstanceOf(EOFException.class)
                    .hasMessageEndingWith("ends before byte 3");
            assertThatThrownBy(() -> file.read(ByteBuffer.allocate(1), 9)).isInstanceOf(EOFException.class);
            assertThatThrownBy(() -> file.read(ByteBuffer.allocate(1), -1))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void truncationOnlyShortensAndOldBytesNeverReturn() throws IOException {
        try (DiskFile file = disk.open(a)) {
            file.write(bytes("abcdef"), 0);
            file.truncate(2);
            file.truncate(50);
            assertThat(file.size()).isEqualTo(2);
            file.write(bytes("!"), 4);
        }
        assertThat(read(disk, a)).isEqualTo("ab\0\0!");
    }

    @Test
    void aReadOnlyHandleSeesOthersWritesAndMakesNone() throws IOException {
        try (DiskFile writer = disk.open(a);
                DiskFile reader = disk.openReadOnly(a)) {
            writer.write(bytes("abc"), 0);
            assertThat(reader.size()).isEqualTo(3);
            assertThatThrownBy(() -> reader.write(bytes("x"), 0)).isInstanceOf(NonWritableChannelException.class);
            assertThatThrownBy(() -> reader.truncate(0)).isInstanceOf(NonWritableChannelException.class);
        }
    }

    @Test
    void aClosedHandleCanOnlyBeClosedAgain() throws IOException {
        DiskFile file = disk.open(a);
        file.close();
        file.close();
        assertThatThrownBy(file::size).isInstanceOf(ClosedChannelException.class);
        assertThatThrownBy(file::sync).isInstanceOf(ClosedChannelException.class);
        assertThatThrownBy(() -> file.write(bytes("x"), 0)).isInstanceOf(ClosedChannelException.class);
        assertThatThrownBy(() -> file.read(bytes("x"), 0)).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    void aTransferStopsAtItsCountOrAtTheEnd() throws IOException {
        write(disk, a, "abcdef");
        var sent = new ByteArrayOutputStream();
        var target = Channels.newChannel(sent);
        try (DiskFile file = disk.openReadOnly(a)) {
            assertThat(file.transferTo(1, 2, target)).isEqualTo(2);
            assertThat(file.transferTo(4, 100, target)).isEqualTo(2);
            assertThat(file.transferTo(6, 0, target)).isZero();
            assertThatThrownBy(() -> file.transferTo(6, 1, target)).isInstanceOf(EOFException.class);
        }
        assertThat(sent.toString(ISO_8859_1)).isEqualTo("bcef");
    }

    @Test
    void aListingIsSortedAndOneLevelDeep() throws IOException {
        disk.createDirectories(b.resolve("deep").resolve("deeper"));
        disk.createDirectories(b);
        write(disk, a, "");
        disk.syncDirectory(home);
        assertThat(disk.list(home)).containsExactly(a, b);
        assertThat(disk.isDirectory(a)).isFalse();
        assertThat(disk.isDirectory(b)).isTrue();
    }

    @Test
    void aRenamedFileReplacesItsTarget() throws IOException {
        write(disk, a, "new");
        write(disk, b, "old and longer");
        disk.rename(a, b);
        assertThat(disk.exists(a)).isFalse();
        assertThat(read(disk, b)).isEqualTo("new");
    }

    @Test
    void aRenamedDirectoryTakesItsFilesAlongAndReplacesNone() throws IOException {
        disk.createDirectories(a);
        write(disk, a.resolve("file"), "moved");
        disk.rename(a, b);
        disk.createDirectories(a);
        assertThatThrownBy(() -> disk.rename(a, b)).isInstanceOf(IOException.class);
        assertThat(read(disk, b.resolve("file"))).isEqualTo("moved");
    }

    @Test
    void onlyFilesAndEmptyDirectoriesAreDeleted() throws IOException {
        write(disk, a, "x");
        assertThatThrownBy(() -> disk.delete(home)).isInstanceOf(DirectoryNotEmptyException.class);
        disk.delete(a);
        disk.delete(a);
        disk.delete(home);
        assertThat(disk.exists(home)).isFalse();
    }

    @Test
    void aLockHasOneHolderAtATime() throws IOException {
        Closeable first = disk.lock(a);
        assertThatThrownBy(() -> disk.lock(a)).isInstanceOf(AlreadyLockedException.class);
        first.close();
        Closeable second = disk.lock(a);
        first.close();
        assertThatThrownBy(() -> disk.lock(home.resolve(".").resolve("a"))).isInstanceOf(AlreadyLockedException.class);
        second.close();
    }
}
