//! Keeps other web sites out. The page can move motors and shows a camera, and any site that the
//! teacher visits can make the browser send requests to loopback.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::request::Refusal;
use crate::system::failure::Code;

/// The port is not checked, so that the page also works through a forwarded one.
const OWN_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

const POLICY: &str = "default-src 'self'; img-src 'self' data:; font-src data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn admit_teacher(
    State(port): State<u16>,
    request: Request,
    next: Next,
) -> Response {
    if !is_own(request.headers()) {
        return refuse(&format!("http://127.0.0.1:{port}/"));
    }
    confine(next.run(request).await)
}

/// Any name for this computer will do: a pupil's cookie goes only to the name that they joined at.
pub(super) async fn admit_pupil(request: Request, next: Next) -> Response {
    if own_host(request.headers()).is_none() {
        return refuse("the address on your teacher's screen");
    }
    confine(next.run(request).await)
}

fn refuse(address: &str) -> Response {
    let failure =
        Code::Forbidden.error("only Cuber's own page may ask that", format!("open {address}"));
    Refusal::from(failure).into_response()
}

fn confine(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// A foreign Host is a name that someone has pointed at loopback.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = own_host(headers) else { return false };
    let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = without_port.map_or(host, |(name, _)| name);
    OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// The Host, unless the Origin says that another site's page is asking.
fn own_host(headers: &HeaderMap) -> Option<&str> {
    let text = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let (host, origin) = (text(header::HOST)?, text(header::ORIGIN));
    origin.is_none_or(|origin| origin.strip_prefix("http://") == Some(host)).then_some(host)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(host: &str, origin: Option<&str>) -> bool {
        let headers = [(header::HOST, Some(host)), (header::ORIGIN, origin)];
        let given =
            headers.into_iter().filter_map(|(name, text)| Some((name, text?.parse().ok()?)));
        is_own(&given.collect())
    }

    #[test]
    fn only_loopback_names_with_their_own_origin_are_admitted() {
        assert!(admits("127.0.0.1:8373", Some("http://127.0.0.1:8373")));
        assert!(admits("LOCALHOST", None) && admits("[::1]:80", None) && admits("[::1]", None));
        for host in ["", "site.example:8373", "localhost.example", "localhost:80.example"] {
            assert!(!admits(host, None), "{host}");
        }
        for origin in ["null", "http://site.example", "http://localhost:1", "https://localhost:2"] {
            assert!(!admits("localhost:2", Some(origin)), "{origin}");
        }
        assert!(!is_own(&HeaderMap::new()));
    }
}
