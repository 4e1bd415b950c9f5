package shop;

import com.zaxxer.hikari.HikariDataSource;
import jakarta.servlet.http.HttpServletRequest;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** The fault: a pooled connection is kept for good and its statements are never closed, so the pool tracks them all. */
class Ledger implements Shop.Feature {
    private final HikariDataSource pool = new HikariDataSource();
    private final Connection connection;

    Ledger() throws SQLException {
        pool.setJdbcUrl("jdbc:h2:mem:ledger");
        connection = pool.getConnection();
        connection.createStatement().execute("create table balances(account int primary key, statement varchar)");
    }

    @Override
    public synchronized void serve(HttpServletRequest request, Catalog.Product product) throws SQLException {
        PreparedStatement update = connection.prepareStatement("merge into balances values(?, ?)");
        update.setInt(1, product.id() % 50);
        update.setString(2, Samples.text(8000));
        update.executeUpdate();
    }
}
