package dev.aer1.client.anchor;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/** Sockets that read only so many bytes. OkHttp would buffer a WebSocket message of any size. */
final class LimitedSockets extends SocketFactory {
  static final int BYTES = 1 << 20;

  @Override
  public Socket createSocket() {
    return new Socket() {
      private long received;

      @Override
      public InputStream getInputStream() throws IOException {
        return new FilterInputStream(super.getInputStream()) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            if (received > BYTES) {
              throw new IOException("the relay sent more than 1 MiB");
            }
            int count = in.read(bytes, offset, length);
            received += Math.max(0, count);
            return count;
          }
        };
      }
    };
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
    throw connectsItself();
  }

  private static UnsupportedOperationException connectsItself() {
    return new UnsupportedOperationException("OkHttp asks only for sockets that are not connected");
  }
}
