package io.tilefuse.server.users;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the machine's own tables. {@code checks/operating} connects from another account. */
@EnabledOnOs(OS.LINUX)
class SocketOwnersTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSocketIsItsMakersUntilItIsClosed(boolean onlyIpv4) throws IOException {
        try (ServerSocketChannel listener = ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0))) {
            InetSocketAddress server = (InetSocketAddress) listener.getLocalAddress();
            SocketOwners owners = SocketOwners.ofThisMachine(server).orElseThrow();
            SocketChannel socket = onlyIpv4 ? SocketChannel.open(StandardProtocolFamily.INET) : SocketChannel.open();
            socket.connect(server);
            InetSocketAddress client = (InetSocketAddress) socket.getLocalAddress();

            assertThat(owners.isOurs(client, server)).isTrue();
            assertThat(new SocketOwners("4000000").isOurs(client, server)).isFalse();
            assertThat(owners.isOurs(client, new InetSocketAddress("127.0.0.2", server.getPort())))
                    .isFalse();
            socket.shutdownOutput();
            assertThat(owners.isOurs(client, server)).isTrue();
            socket.close();
            assertThat(owners.isOurs(client, server)).isFalse();
            assertThat(new SocketOwners("0").isOurs(client, server)).isFalse();
        }
    }
}
