from tests.hosting.certificates import make_certificate
from tests.hosting.laptops import Visitor
from tests.server import Server, circledeck


def test_with_a_certificate_staff_can_sign_in_from_another_device(laptop, tmp_path):
    certificate = make_certificate(tmp_path)

    with Server("--data", laptop, "--cert", certificate.chain, "--key", certificate.key) as server:
        visitor = Visitor(server.url, certificate.trust).sign_in()
        visitor.get("/sign-in/", headers={"Host": "laptop.test", "Cookie": ""})

    assert server.link == f"https://127.0.0.1:{server.port}/"
    assert visitor.status == 200
    assert {cookie.secure for cookie in visitor.cookies} == {True}


def test_the_deployment_check_is_clean_with_a_public_address():
    env = {"CIRCLEDECK_PUBLIC_URL": "https://circledeck.example.org"}

    checked = circledeck("manage", "check", "--deploy", "--fail-level", "DEBUG", env=env)

    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


def test_without_a_public_address_a_proxys_headers_are_not_believed(server):
    claims = {"Host": "laptop.test", "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}

    assert Visitor(server.url).get("/sign-in/", headers=claims).status == 403
