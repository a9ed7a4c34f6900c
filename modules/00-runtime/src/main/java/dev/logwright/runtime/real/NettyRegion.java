package dev.logwright.runtime.real;

import dev.logwright.runtime.FileRegion;
import io.netty.util.AbstractReferenceCounted;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;

/** Our file region as one of Netty's. Netty's own would close the file when done, and other readers still need it. */
final class NettyRegion extends AbstractReferenceCounted implements io.netty.channel.FileRegion {
    private final NettyLoop loop;
    private final FileRegion region;
    private long transferred;

    NettyRegion(NettyLoop loop, FileRegion region) {
        this.loop = loop;
        this.region = region;
    }

    @Override
    public long transferTo(WritableByteChannel target, long position) throws IOException {
        long count = region.transferTo(position, target);
        transferred += count;
        return count;
    }

    @Override
    public long position() {
        return 0;
    }

    @Override
    public long count() {
        return region.size();
    }

    @Override
    public long transferred() {
        return transferred;
    }

    @Override
    @SuppressWarnings({"deprecation", "InlineMeSuggester"}) // Netty's interface still has this misspelling.
    public long transfered() {
        return transferred;
    }

    @Override
    protected void deallocate() {
        loop.run(region::release);
    }

    @Override
    public NettyRegion retain() {
        super.retain();
        return this;
    }

    @Override
    public NettyRegion retain(int increment) {
        super.retain(increment);
        return this;
    }

    @Override
    public NettyRegion touch() {
        return this;
    }

    @Override
    public NettyRegion touch(Object hint) {
        return this;
    }
}
