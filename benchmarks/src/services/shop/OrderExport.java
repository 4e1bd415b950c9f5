package shop;

import jakarta.servlet.http.HttpServletRequest;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.h2.jdbcx.JdbcConnectionPool;

/** The fault: one request reads a whole table into a list. */
class OrderExport implements Shop.Feature {
    record Order(long id, String customer, String document) {}

    private final JdbcConnectionPool pool = JdbcConnectionPool.create("jdbc:h2:./orders;CACHE_SIZE=4096", "", "");

    OrderExport() throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("create table orders(id bigint primary key, customer varchar, document varchar)");
            for (int first = 0; first < 30_000; first += 500) {
                statement.execute("insert into orders select x, 'customer ' || mod(x, 977), repeat(random_uuid(), 80)"
                        + " from system_range(%d, %d)".formatted(first, first + 499));
            }
        }
    }

    @Override
    public void serve(HttpServletRequest request, Catalog.Product product) throws SQLException {
        request.setAttribute("orders", findAll());
    }

    private List<Order> findAll() throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select * from orders")) {
            List<Order> orders = new ArrayList<>();
            while (rows.next()) {
                orders.add(new Order(rows.getLong(1), rows.getString(2), rows.getString(3)));
            }
            return orders;
        }
    }
}
